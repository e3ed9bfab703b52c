/** Any Airbyte source or destination, run as a shell command. */
package dev.headwater.sync.command;
