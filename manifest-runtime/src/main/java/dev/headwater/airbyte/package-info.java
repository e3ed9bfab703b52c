/** Turns what the engine does into the Airbyte protocol's messages. */
package dev.headwater.airbyte;
