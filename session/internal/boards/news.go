package boards

import (
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/login/permit"
	"catacomb/internal/store/records"
)

// These say how many of other heroes' feats are shown.
const (
	featsAtLogin   = 3
	featsOnRequest = 10
)

// News runs the news command.
func (b *Boards) News(string) error {
	shownNotices := b.showNotices()
	shownFeats := b.showFeats(featsOnRequest)
	if !shownNotices && !shownFeats {
		b.conv.Inform("server_no_news")
	}
	word := b.conv.Words.CommandWord
	buttons := event.Choices(word("chat"), word("mail"), word("event"), word("top"))
	b.conv.Report(event.Lines(b.conv.Words.Text("server_see_also"), buttons...))
	return nil
}

// ShowLoginNews shows the short form of the news.
func (b *Boards) ShowLoginNews() {
	b.showNotices()
	b.showFeats(featsAtLogin)
}

// showNotices shows the message of the day and any upcoming events. It reports whether there was anything to show.
func (b *Boards) showNotices() bool {
	message := b.motd.Text()
	if message != "" {
		b.conv.Notify(message)
	}
	shownUpcoming := b.ShowUpcoming()
	return shownUpcoming || message != ""
}

// ShowUpcoming shows the events that are due, and reports whether there are any.
// The player did not ask for them, so a failure to read them is only logged.
func (b *Boards) ShowUpcoming() bool {
	blocks, err := records.Upcoming(b.conv.Ctx, b.player.Store, b.player.Entrant())
	if err != nil {
		b.player.Log.Error("cannot read what is due", "error", err)
	}
	if blocks != nil {
		b.conv.Report(blocks...)
	}
	return blocks != nil
}

func (b *Boards) showFeats(limit int) bool {
	// More are read than are shown, because the hero's own feats are left out.
	runs, err := b.player.Store.RecentFeats(b.conv.Ctx, 3*limit)
	if err != nil {
		b.player.Log.Error("cannot read the news", "error", err)
		return false
	}
	feats := b.deeds(limit)
	for _, run := range runs {
		if run.Hero != b.player.Hero.ID && len(feats) < limit {
			feats = append(feats, run.Headline()+".")
		}
	}
	if len(feats) > featsAtLogin {
		b.conv.Notify("News:\n  " + strings.Join(feats, "\n  "))
	} else if feats != nil {
		b.conv.Notify("News: " + strings.Join(feats, " "))
	}
	return feats != nil
}

// deeds returns the latest news of other heroes in realms.
func (b *Boards) deeds(limit int) (lines []string) {
	deeds, err := b.player.Store.Talk().RecentDeeds(b.conv.Ctx)
	if err != nil {
		b.player.Log.Error("cannot read the news", "error", err)
		return nil
	}
	for _, deed := range deeds {
		// Deeds leave a line for the runs of other games.
		if len(lines) < limit-1 && deed.Name != b.player.Hero.Name && !permit.Ignores(b.conv.Settings, deed.Name) {
			lines = append(lines, deed.Name+" "+deed.Words)
		}
	}
	return lines
}

// Time runs the time command.
func (b *Boards) Time(string) error {
	now := time.Now().UTC()
	date := now.Format("Monday 2 January 2006")
	words := b.conv.Words.Text("server_time", "time", now.Format("15:04"), "date", date, "numbers", now.Format(time.DateOnly))
	if b.player.Store == nil {
		b.conv.Notify(words)
		return nil
	}
	const day = 24 * time.Hour
	untilMidnight := now.Truncate(day).Add(day).Sub(now)
	b.conv.Notify(words + " " + b.conv.Words.Text("server_next_dailies", "wait", records.FormatDuration(untilMidnight.Milliseconds())))
	b.ShowUpcoming()
	return nil
}
