/** Reads a cURL command as people paste it. Nothing here runs a program or opens a file. */
@NullMarked
package dev.headwater.tools.curl;

import org.jspecify.annotations.NullMarked;
