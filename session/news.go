package session

import (
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/store/records"
)

// How many feats are told at a login, and when they are asked for.
const newsItems, askedItems = 3, 10

func (a archive) news(string) error {
	if hasNotices := a.tellNotices(); !a.tellFeats(askedItems) && !hasNotices {
		a.notify("There is no news.")
	}
	a.report(event.Lines("See also chat, mail, event and top.", event.Choices("chat", "mail", "event", "top")...))
	return nil
}

// tellNotices shows what the operator has for everyone, and reports whether that was anything.
func (a archive) tellNotices() bool {
	message := a.host.Message.Text()
	if message != "" {
		a.notify(message)
	}
	return a.tellUpcoming() || message != ""
}

// tellUpcoming is a courtesy, as tellFeats is, so a failure to read it is only logged.
func (a archive) tellUpcoming() bool {
	blocks, err := records.Upcoming(a.ctx, a.host.Store, a.trier())
	if err != nil {
		a.host.Log.Error("cannot read what is due", "error", err)
	}
	if blocks != nil {
		a.report(blocks...)
	}
	return blocks != nil
}

func (a archive) tellFeats(most int) bool {
	feats, err := a.host.Store.Feats(a.ctx, 3*most)
	if err != nil {
		a.host.Log.Error("cannot read the news", "error", err)
		return false
	}
	var news []string
	for _, run := range feats {
		if run.Hero != a.hero.ID && len(news) < most {
			news = append(news, run.Feat()+".")
		}
	}
	if len(news) > newsItems {
		a.notify("News:\n  " + strings.Join(news, "\n  "))
	} else if news != nil {
		a.notify("News: " + strings.Join(news, " "))
	}
	return news != nil
}
