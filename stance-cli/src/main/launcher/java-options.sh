# Sets $java and $java_options for the launchers. STANCE_JAVA_OPTS comes last, so that it wins.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
# The small young generation keeps resident memory flat while a large file streams through.
java_options="-XX:+UseSerialGC -Xms96m -Xmn48m -XX:MaxRAMPercentage=60 -XX:-UsePerfData"
# Java would log its own warnings to standard output, among the results.
java_options="$java_options -Xlog:disable -Xlog:all=warning,cds*=off:stderr"
java_options="$java_options --enable-native-access=ALL-UNNAMED -Dai.djl.offline=true -DOPT_OUT_TRACKING=true"
if [ -t 1 ]; then java_options="$java_options -Dstance.terminal=true"; fi
if [ -t 2 ]; then java_options="$java_options -Dstance.progressBar=true"; fi
java_options="$java_options ${STANCE_JAVA_OPTS:-}"
# In the C locale, or one that is not installed, Java would mangle every argument and file name that is
# not ASCII. A missing locale makes the command complain, which puts spaces in its answer.
case $(locale charmap 2>&1) in
  ANSI_X3.4-1968 | US-ASCII | ASCII | '' | *' '*) export LC_ALL=C.UTF-8 ;;
esac

# usage: share_classes ARCHIVE BUILT COMMAND
# Sets $sharing. The first prediction since the file BUILT changed saves the classes that it loaded, and later
# starts map them. Java ignores an archive that is unfinished or does not fit, and can save one only if it
# shares its own classes.
share_classes() {
  sharing=-Xshare:auto
  if [ "$1" -nt "$2" ]; then
    sharing=-XX:SharedArchiveFile=$1
  elif [ "$3" = predict ] && [ -w "$(dirname "$1")" ] && "$java" -Xshare:on -version >/dev/null 2>&1; then
    sharing=-XX:ArchiveClassesAtExit=$1
  fi
}
