/** Runs the engine within the server's limits on time, number and addresses. */
package dev.headwater.server.runs;
