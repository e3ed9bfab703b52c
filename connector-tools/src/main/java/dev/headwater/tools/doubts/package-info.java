/** The doubts of a read, as the reports of {@code test} and {@code audit} show them. */
package dev.headwater.tools.doubts;
