package dev.headwater.template.syntax;

import dev.headwater.template.builtins.BuiltinTable;
import dev.headwater.template.python.PythonError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Tracks names during parsing, to find the variables that the caller has to bind. */
final class NameTracker {
  private static final class Block {
    final Set<String> assigned = new HashSet<>();
    final Set<String> readBeforeAssigned = new LinkedHashSet<>();

    /** A macro may run after an assignment that follows it, so these are settled last. */
    final Set<String> readByInnerBlocks = new LinkedHashSet<>();
  }

  private final Deque<Block> blocks = new ArrayDeque<>(List.of(new Block()));

  /** Errors for unknown filters and tests, which Jinja forgives in a branch that does not run. */
  private final List<PythonError> unknown = new ArrayList<>();

  private final Supplier<BuiltinTable> filters;

  NameTracker(Supplier<BuiltinTable> filters) {
    this.filters = filters;
  }

  /** The filters that this kind of template may name, which load when the first is met. */
  BuiltinTable filters() {
    return filters.get();
  }

  void read(String name) {
    if (!blocks.getFirst().assigned.contains(name)) {
      blocks.getFirst().readBeforeAssigned.add(name);
    }
  }

  void assign(String name) {
    blocks.getFirst().assigned.add(name);
  }

  void openBlock() {
    blocks.push(new Block());
  }

  /** Returns the names that the block takes from outside. */
  Set<String> closeBlock() {
    Block block = blocks.pop();
    block.readByInnerBlocks.removeAll(block.assigned);
    block.readBeforeAssigned.addAll(block.readByInnerBlocks);
    if (!blocks.isEmpty()) {
      blocks.getFirst().readByInnerBlocks.addAll(block.readBeforeAssigned);
    }
    return block.readBeforeAssigned;
  }

  void reportUnknown(PythonError error) {
    unknown.add(error);
  }

  int unknownCount() {
    return unknown.size();
  }

  void forgiveUnknownSince(int count) {
    unknown.subList(count, unknown.size()).clear();
  }

  void checkAllKnown() {
    if (!unknown.isEmpty()) {
      throw unknown.get(0);
    }
  }
}
