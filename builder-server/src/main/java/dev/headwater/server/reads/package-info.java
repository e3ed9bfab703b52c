/** Test reads, checks and discovery, and the masked events that report them. */
package dev.headwater.server.reads;
