#!/bin/sh
# The entry point of a published image. It uses nothing but the shell's own commands.
set -eu
home=/opt/headwater
jar=$home/runtime.jar

if [ -f "$home/capture.jar" ]; then
  jar=$home/capture.jar
  set -- source-database "$@"
fi

case ${1:-} in
  spec | check | discover | read)
    if [ -f "$home/connector/manifest.yaml" ]; then
      set -- "$@" --manifest "$home/connector/manifest.yaml"
    elif [ "$*" = spec ]; then
      set -- spec --manifest "$home/launch/runtime-only.yaml"
    fi
    for plugin in "$home"/plugins/*.jar; do
      if [ -f "$plugin" ]; then set -- "$@" --plugin "$plugin"; fi
    done
    ;;
esac

if [ -d "$home/python" ]; then
  export HEADWATER_PYTHON="$home/python/bin/python"
  # Python works in a temp folder. On a read-only root, containers still have this one.
  if [ ! -w /tmp ]; then JAVA_OPTS="-Djava.io.tmpdir=/dev/shm ${JAVA_OPTS:-}"; fi
fi

# The container is the connector's alone. A heap too large for compressed pointers would void the archive.
JAVA_OPTS="-XX:MaxRAMPercentage=75 -XX:+UseCompressedOops ${JAVA_OPTS:-}"

# shellcheck source=launch/start-java.sh
. "$home/launch/start-java.sh"
start_java "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$home" "$home/runtime.jsa" -jar "$jar" "$@"
