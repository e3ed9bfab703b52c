package dev.headwater.tools.audit;

/** Ends a check whose read was cut short or failed, so that it proves nothing. */
final class UnfinishedRead extends RuntimeException {
  UnfinishedRead(String reason) {
    super(reason, null, false, false);
  }
}
