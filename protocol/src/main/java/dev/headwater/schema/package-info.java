/** Reads and compares JSON Schemas, those of records and of configs alike. It validates nothing. */
package dev.headwater.schema;
