/** Writes values as YAML. */
package dev.headwater.tools.yaml;
