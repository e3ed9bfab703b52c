/** Converts between the engine and the Airbyte protocol's messages and catalogs. */
package dev.headwater.airbyte;
