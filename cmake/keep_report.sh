#!/bin/sh
# keep_report.sh FILE COMMAND...: runs nvcc, keeps its messages in FILE, and shows all but the statistics.
report=$1
shift
"$@" > "$report" 2>&1
status=$?
grep -v -e '^ptxas info' -e 'bytes stack frame' "$report"
exit $status
