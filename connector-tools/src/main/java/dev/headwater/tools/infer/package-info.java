/** Infers a JSON Schema and datetime formats from sample values. */
package dev.headwater.tools.infer;
