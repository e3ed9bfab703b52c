/**
 * The IDE's server. The packages api, guard, workspace and runs are its base, lowest first. Each of
 * the others is one feature, and its class named Routes is the way in.
 */
package dev.headwater.server;
