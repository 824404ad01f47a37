package admin

import (
	"strings"
	"testing"
	"time"
)

func TestAnEventsTimeIsReadInItsZone(t *testing.T) {
	// London's clocks go forward in the night after this time.
	now := time.Date(2030, time.March, 30, 20, 0, 30, 0, time.UTC)
	for _, c := range []struct{ game, at, zone, want string }{
		{"arena hard", "21:00", "Europe/London", "Sat 30 Mar 21:00 GMT"},
		{"catacomb", "7:30 PM", "Europe/London", "Sun 31 Mar 19:30 BST"},
		{"catacomb 9", "20:00", "UTC", "Sat 30 Mar 20:00 UTC"},
		{"descent", "2030-04-02T09:00", "Asia/Tokyo", "Tue 2 Apr 09:00 JST"},
		{"descent", "now", "", "Sat 30 Mar 20:00 UTC"},
		{"descent", "01:30", "Europe/London", "clocks skip"},
		{"descent", "2030-03-01 10:00", "UTC", "has passed"},
		{"descent", "19:30", "", "needs --zone"},
		{"descent", "19:30", "Mars", "no time zone"},
		{"descent", "teatime", "UTC", "takes a time"},
		{"belfry", "now", "", "cannot be an event"},
		{"catacomb 99", "now", "", "from 5 to 10"},
	} {
		e, err := (&scheduleCommand{Game: strings.Fields(c.game), At: c.at, Zone: c.zone, For: duration(time.Hour)}).event(now)
		got := e.FormatTime(e.Starts)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v gives %q", c, got)
		}
	}
}
