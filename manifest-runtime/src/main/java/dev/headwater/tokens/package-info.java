/** The tokens that a run has obtained, which its streams share. */
package dev.headwater.tokens;
