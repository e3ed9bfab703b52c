/**
 * Datetimes and durations as manifests write them: Python's format directives and ISO 8601. The
 * resolution is one microsecond, and nothing depends on the machine's locale or zone.
 */
package dev.headwater.time;
