/** Weighs what responses say of themselves against what was read from them. It sends nothing. */
package dev.headwater.doubts;
