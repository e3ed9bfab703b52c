package dev.headwater.failure;

/** A place in a user's file. Lines and columns count from 1; 0 means the file as a whole. */
public record Location(String file, int line, int column) {
  public static Location of(String file) {
    return new Location(file, 0, 0);
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line + ":" + column;
  }
}
