# shellcheck shell=bash
# For the scripts that run a main class of system-tests. They set root, and source toolchain.sh first.

# Builds up to a Maven phase, by default test-compile.
build_system_tests() {
  find_java
  require_build_tools
  use_utf8
  JAVA_HOME=$java_home mvn -B -q -Dquick -DskipTests -f "$root/pom.xml" -pl system-tests -am "${1:-test-compile}" \
    dependency:build-classpath -Dmdep.outputFile=target/class-path >&2
}

# Takes the largest heap, a class under dev.inlet, and its arguments. Nothing that it runs can find a real account.
run_main() {
  AWS_ENDPOINT_URL=http://127.0.0.1:9 AWS_REGION=us-east-1 AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test \
    AWS_EC2_METADATA_DISABLED=true \
    "$java" "-Xmx$1" -XX:+UseSerialGC --add-opens=java.base/java.nio=ALL-UNNAMED "-Dinlet.root=$root" \
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=${log_level:-error}" \
    -cp "$root/system-tests/target/test-classes:$(<"$root/system-tests/target/class-path")" "dev.inlet.$2" "${@:3}"
}
