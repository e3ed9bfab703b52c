/** Published connectors by name. {@link dev.headwater.tools.registry.Registry} is the way in. */
package dev.headwater.tools.registry;
