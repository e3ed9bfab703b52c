/** Proposes a first manifest. {@link dev.headwater.tools.draft.Drafter} is the way in. */
package dev.headwater.tools.draft;
