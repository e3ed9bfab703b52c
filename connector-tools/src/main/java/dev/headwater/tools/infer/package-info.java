/** Infers schemas and datetime formats from records, and widens declared schemas to fit them. */
package dev.headwater.tools.infer;
