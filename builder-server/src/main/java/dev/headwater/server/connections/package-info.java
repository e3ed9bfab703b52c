/** Shows, edits and runs the workspace's connections. */
package dev.headwater.server.connections;
