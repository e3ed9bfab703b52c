# shellcheck shell=sh

# Replaces the shell with a JVM. The launcher and an image's entry point share this.
#   start_java JAVA HOME ARCHIVE -jar JAR [COMMAND ARGUMENT...]
# HOME is the folder that holds launch/. The start-up ARCHIVE need not exist.
start_java() {
  program=$1 home=$2 archive=$3 command=${6:-}
  if [ "$command" = source-database ]; then command=${7:-}; fi
  shift 3
  set -f
  # shellcheck disable=SC2086 # JAVA_OPTS is a list
  set -- ${JAVA_OPTS:-} "$@"
  if [ -f "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" "$@"; fi
  # These end before the optimizing compiler, and the profiling that it needs, could pay off.
  case $command in spec | check | discover) set -- -XX:TieredStopAtLevel=1 "$@" ;; esac
  if [ -t 2 ]; then set -- -Dheadwater.terminal=true "$@"; fi
  # The JVM refuses to start with two collectors.
  case "${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}" in
    *-XX:+UseG1GC* | *-XX:+UseParallelGC* | *-XX:+UseZGC* | *-XX:+UseShenandoahGC*)
      set -- -XX:-UseSerialGC "$@"
      ;;
  esac
  # Under any other locale, Java 17 garbles the accents in arguments, variables and file names.
  export LC_ALL=C.UTF-8
  exec "$program" "@$home/launch/jvm.options" "-Dheadwater.home=$home" "$@"
}
