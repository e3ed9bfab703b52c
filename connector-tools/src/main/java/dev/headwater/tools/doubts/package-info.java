/** The {@code audit} command: reads the same records in several ways, and compares their keys. */
package dev.headwater.tools.doubts;
