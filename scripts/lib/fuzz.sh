# shellcheck shell=bash
# Runs one fuzz target for scripts/fuzz, which sets java, classes, libraries, work and seconds.

fuzz_targets=(csv json values parquet arrow condition table-file)

# A finding is an error that is no message for users, a wrong answer, a full heap, or a minute spent on one input.
fuzz() {
  local target=$1 folder=$work/$1 longest=1024
  local jvm=("$java" --add-opens=java.base/java.nio=ALL-UNNAMED -XX:+UseSerialGC -Xmx256m -XX:MaxDirectMemorySize=256m
    -Dorg.slf4j.simpleLogger.defaultLogLevel=off)
  case $target in
    parquet | arrow) longest=16384 ;;
    values) longest=128 ;;
  esac
  mkdir -p "$folder/inputs"
  "${jvm[@]}" -cp "$classes:$libraries" dev.inlet.fuzz.Fuzz "$target" "$folder/inputs" || return
  # Jazzer starts by scanning the class path, and the libraries on it would fill the heap.
  if "${jvm[@]}" "-Xbootclasspath/a:$libraries" -cp "$classes:$work/jazzer.jar:$work/jazzer-api.jar" \
    com.code_intelligence.jazzer.Jazzer --target_class=dev.inlet.fuzz.Fuzz "--target_args=$target" \
    --disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexRoadblocks \
    '--instrumentation_includes=dev.inlet.**' '--custom_hook_includes=dev.inlet.**' "--reproducer_path=$folder" \
    "-artifact_prefix=$folder/" "-max_total_time=$seconds" "-max_len=$longest" -timeout=60 "$folder/inputs" \
    >"$folder/log" 2>&1; then
    echo "$target: $(grep '^Done ' "$folder/log")"
  else
    echo "$target: failed; see $folder/log"
    return 1
  fi
}
