/** Keeps drafts until a connector is made of them, and imports OpenAPI files. */
package dev.headwater.server.drafts;
