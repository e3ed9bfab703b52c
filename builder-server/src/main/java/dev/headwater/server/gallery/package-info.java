/** The published connectors, of the one registry that the server was started with. */
package dev.headwater.server.gallery;
