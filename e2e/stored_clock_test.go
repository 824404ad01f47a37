//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// timeColumns lists the columns that hold times, either as numbers or inside JSON. They are the fixtures' columns before
// any migration, so a change of schema does not affect this list.
var timeColumns = map[string][]string{
	"heroes": {"created"}, "runs": {"ended", "record"}, "zones": {"wake", "saved", "snapshot"}, "steps": {"steps"}, "tries": {"day"},
	"characters": {"saved", "record"}, "realms": {"fixtures"},
}

var milliseconds = regexp.MustCompile(`\b\d{13}\b`)

// shiftTimes makes a database look as if it was last written at the given moment, because saved places expire. It returns
// the new date of the daily run.
func shiftTimes(t *testing.T, file string, moment time.Time) (day string) {
	t.Helper()
	db, err := sql.Open("sqlite", file+"?_pragma=synchronous(OFF)")
	check(t, err)
	defer db.Close()
	var written int64
	var oldDay string
	check(t, db.QueryRow(`SELECT MAX(saved), COALESCE((SELECT MAX(day) FROM tries), 'no day') FROM zones`).Scan(&written, &oldDay))
	day = moment.UTC().Format(time.DateOnly)
	shift := func(text string) string {
		return milliseconds.ReplaceAllStringFunc(strings.ReplaceAll(text, oldDay, day), func(digits string) string {
			at, _ := strconv.ParseInt(digits, 10, 64)
			if time.UnixMilli(at).Sub(time.UnixMilli(written)).Abs() > 31*24*time.Hour {
				// A number this far from the time of writing is an ID or a seed.
				return digits
			}
			return strconv.FormatInt(at-written+moment.UnixMilli(), 10)
		})
	}
	for table, columns := range timeColumns {
		for _, column := range columns {
			if !hasColumn(t, db, table, column) {
				continue
			}
			for row, value := range readColumn(t, db, table, column) {
				var shifted any = shift(fmt.Sprint(value))
				if blob, isBlob := value.([]byte); isBlob {
					shifted = []byte(shift(string(blob)))
				}
				_, err := db.Exec(fmt.Sprintf(`UPDATE %s SET %s = $1 WHERE rowid = $2`, table, column), shifted, row)
				check(t, err)
			}
		}
	}
	return day
}

func readColumn(t *testing.T, db *sql.DB, table, column string) map[int64]any {
	t.Helper()
	rows, err := db.Query(fmt.Sprintf(`SELECT rowid, %s FROM %s`, column, table))
	check(t, err)
	defer rows.Close()
	values := make(map[int64]any)
	for rows.Next() {
		var row int64
		var value any
		check(t, rows.Scan(&row, &value))
		values[row] = value
	}
	check(t, rows.Err())
	return values
}

func hasColumn(t *testing.T, db *sql.DB, table, column string) (has bool) {
	t.Helper()
	check(t, db.QueryRow(`SELECT EXISTS (SELECT 1 FROM pragma_table_info($1) WHERE name = $2)`, table, column).Scan(&has))
	return has
}
