/** Keeps the latest reads to replay offline, and saves and runs recorded tests. */
package dev.headwater.server.recorded;
