/**
 * The Airbyte protocol: its messages, their one reader and one writer, and the catalog and state
 * files that a connector is given.
 */
package dev.headwater.protocol;
