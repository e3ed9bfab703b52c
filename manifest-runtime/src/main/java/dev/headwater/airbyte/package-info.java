/**
 * The Airbyte protocol: the messages that a connector writes, and the catalog and state it reads.
 */
package dev.headwater.airbyte;
