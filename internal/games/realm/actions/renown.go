package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// GiveTitle adds to the titles that a hero has earned, unless they have it already or have no room for it.
func GiveTitle(r *Realm, h *game.Hero, title string) {
	titles := &state.Of(h).Titles
	r.Charge(len(titles.Earned) / 4)
	if title == "" || slices.Contains(titles.Earned, title) || len(titles.Earned) >= state.MaxTitles {
		return
	}
	titles.Earned = append(slices.Clip(titles.Earned), title)
	titles.IsHidden = false
	r.SaveFirst(h)
	r.Note(h, r.Words.Text("title_earned", "name", h.Name, "title", title, "n", len(titles.Earned)))
}

// A realm may send a burst of news, and then one line in each interval. A first may go past that burst, since it never comes again.
const (
	newsInterval   = game.Minute
	newsBurst      = 6
	firstNewsBurst = 20
	// heroNewsBurst keeps one hero from using up the realm's burst.
	heroNewsBurst    = 3
	heroNewsInterval = 5 * game.Minute
)

// A newsPace has the times at which the allowances for news will be full again.
type newsPace struct {
	realm  game.Tick
	heroes []heroPace
}

type heroPace struct {
	hero   game.HeroID
	fullAt game.Tick
}

// allow counts one line if it is within the limits, and reports whether it is. The cause is 0 if no hero has caused it.
func (p *newsPace) allow(now game.Tick, cause game.HeroID, isFirst bool) bool {
	p.heroes = slices.DeleteFunc(p.heroes, func(pace heroPace) bool { return pace.fullAt <= now })
	own := heroPace{cause, now}
	i := slices.IndexFunc(p.heroes, func(pace heroPace) bool { return pace.hero == cause })
	if i >= 0 {
		own = p.heroes[i]
	}
	own.fullAt += heroNewsInterval
	fullAt := max(p.realm, now) + newsInterval
	isOverBurst := fullAt > now+newsBurst*newsInterval || cause != 0 && own.fullAt > now+heroNewsBurst*heroNewsInterval
	if isOverBurst && (!isFirst || fullAt > now+firstNewsBurst*newsInterval) {
		return false
	}
	p.realm = fullAt
	if i >= 0 {
		p.heroes[i] = own
	} else if cause != 0 {
		p.heroes = append(p.heroes, own)
	}
	return true
}

// Announce sends news to the whole server, through the session of the hero who has caused it. If no hero has, any other takes it.
func Announce(r *Realm, cause *game.Hero, news game.News) {
	if r.IsDraft() || cause != nil && !state.MayBeRanked(cause) {
		return
	}
	var id game.HeroID
	bearer := cause
	if cause != nil {
		id = cause.ID
		news.Hero = cause.Name
	} else if i := slices.IndexFunc(r.Heroes, func(h *game.Hero) bool { return !h.Away }); i >= 0 {
		bearer = r.Heroes[i]
	}
	if bearer != nil && !bearer.Away && r.newsPace.allow(r.Now, id, news.IsFirst) {
		r.SaveFirst(bearer)
		r.Show(bearer, news)
	}
}

// announceQuest tells the server that a hero has finished a quest for the first time.
func announceQuest(r *Realm, h *game.Hero, q *content.Quest) {
	if q.Announce != "" && !r.IsDraft() && state.MayBeRanked(h) {
		Announce(r, h, game.News{Words: q.Announce, IsFirst: state.ClaimFirst(r.State, q.ID)})
	}
}

// claimOldFirsts keeps later heroes from being called the first at a quest that a hero finished before it was ever announced.
func claimOldFirsts(r *Realm, h *game.Hero) {
	if r.IsDraft() || !state.MayBeRanked(h) {
		return
	}
	for _, p := range state.Of(h).Quests.All() {
		r.Charge(state.LookupWork)
		if q := r.Layout.Realm.Quest(p.Quest); q != nil && q.Announce != "" && (p.Done || p.IsRepeat) {
			state.ClaimFirst(r.State, q.ID)
		}
	}
}

// checkUnaided refuses a ranked hero a thing that staff have made, since another player could otherwise take them off the boards.
func checkUnaided(r *Realm, receiver Actor, thing game.Thing) error {
	if h := receiver.Hero; h != nil && state.MayBeRanked(h) && state.IsStaffMade(thing) {
		return Refuse(r, "staff_made_refused", "item", r.nounOf(thing), "hero", h.Noun())
	}
	return nil
}
