/** What the reports of {@code test} and {@code audit} share. */
package dev.headwater.tools.report;
