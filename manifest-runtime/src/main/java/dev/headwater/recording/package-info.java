/**
 * Keeps a read's exchanges without their secrets, and answers later reads from them. A {@link
 * dev.headwater.recording.Recorder} makes a {@link dev.headwater.recording.Recording}, and a {@link
 * dev.headwater.recording.RecordingFolder} reads a saved one.
 */
package dev.headwater.recording;
