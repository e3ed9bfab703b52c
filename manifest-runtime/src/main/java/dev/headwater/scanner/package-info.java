/**
 * The fast way through a JSON body, entered through {@link dev.headwater.scanner.JsonScanner}.
 * Records stay the bytes that they came as, and only the members that something reads are parsed.
 */
package dev.headwater.scanner;
