package admin

import (
	"strings"
	"testing"
	"time"
)

func TestTimesThatAnOperatorWouldType(t *testing.T) {
	now := time.Date(2027, 1, 31, 15, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"2h":                        "2027-01-31T13:00:00Z",
		"90m ago":                   "2027-01-31T13:30:00Z",
		"3d":                        "2027-01-28T15:00:00Z",
		"14:30":                     "2027-01-31T14:30:00Z",
		"2027-01-30":                "2027-01-30T00:00:00Z",
		"2027-01-30 09:05":          "2027-01-30T09:05:00Z",
		"2027-01-30 09:05:07 UTC":   "2027-01-30T09:05:07Z",
		"2027-01-30T09:05:07.123Z":  "2027-01-30T09:05:07.123Z",
		"2027-01-30T09:05:07+02:00": "2027-01-30T07:05:07Z",
		"15:30":                     "in the future",
		"31d":                       "more than 30 days ago",
		"-2h":                       "is not a time",
		"2027-02-30":                "is not a time",
		"teatime":                   "is not a time",
	} {
		at, err := parsePastTime(typed, now)
		got := at.UTC().Format(time.RFC3339Nano)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, not %q", typed, got, want)
		}
	}
}
