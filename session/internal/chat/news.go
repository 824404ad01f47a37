package chat

import (
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// PassOnNews sends to the whole server the news that the hero's realm has given to this session. The realm has paced it.
func (c *Chat) PassOnNews() error {
	p := c.player
	for len(c.news) > 0 {
		news := c.news[0].In(nil).(game.News) // Outside its realm, news has none of that realm's wording.
		c.news = c.news[1:]
		if !c.mayPassOn(news) {
			continue
		}
		// A deed is kept first, so that anyone who hears of it can find it in the news.
		if p.Store != nil && news.Realm == "" {
			if err := p.Store.Talk().Post(c.conv.Ctx, store.Deed, p.Hero.ID, p.Hero.Name, news.Deed()); err != nil {
				p.Log.Error("cannot keep a deed for the news", "hero", p.Hero.Name, "error", err)
			}
		}
		if _, err := p.AskWorld(wire.Query{Op: wire.Broadcast, Message: wire.ForBystander(news)}); err != nil {
			return err
		}
	}
	return nil
}

// mayPassOn refuses news that has a blocked word, or that a muted or unranked hero has caused.
func (c *Chat) mayPassOn(news game.News) bool {
	p := c.player
	if news.Hero != "" && c.IsMuted() || !c.mayShow(news.Realm+" "+news.Words) {
		return false
	}
	if news.Hero == "" || p.Store == nil {
		return true
	}
	rules, err := p.Store.AdminRulesFor(c.conv.Ctx, wire.Hero{Name: p.Hero.Name})
	_, isUnranked := rules[store.Unrank]
	return err == nil && !isUnranked
}

// mayShow reports whether a builder's words are free of blocked words, and so may be shown outside their realm.
func (c *Chat) mayShow(words string) bool {
	return strings.TrimSpace(words) == "" || c.account.Allows(c.Speaker(), permit.Write(words))
}
