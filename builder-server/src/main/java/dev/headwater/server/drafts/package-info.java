/** Creates connectors: from a drafted request, an OpenAPI file, a text or the demo. */
package dev.headwater.server.drafts;
