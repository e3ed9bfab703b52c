package dev.headwater.tokens;

import dev.headwater.failure.Cancelled;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** What the runs of one config share: whose turn it is, and the refresh tokens that were spent. */
public final class TokenHistory {
  private record Rotation(String spent, String successor) {}

  private final Lock turn = new ReentrantLock(true);
  private final List<Rotation> rotations = new ArrayList<>();

  void awaitTurn() {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  void endTurn() {
    turn.unlock();
  }

  synchronized int length() {
    return rotations.size();
  }

  synchronized void add(String spent, String successor) {
    rotations.add(new Rotation(spent, successor));
  }

  /** What has become of a token since the history had a length. */
  synchronized String newest(String token, int since) {
    String newest = token;
    for (Rotation rotation : rotations.subList(since, rotations.size())) {
      if (rotation.spent().equals(newest)) {
        newest = rotation.successor();
      }
    }
    return newest;
  }
}
