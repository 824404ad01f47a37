// Package group keeps a group of heroes together from one game to the next. A zone knows only the heroes who are in it,
// so each session remembers its own hero's leader or followers, and joins them up again wherever they meet.
// Package session shows it every message from the world, and calls Regroup between commands.
package group

import (
	"cmp"
	"errors"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/lobby"
	"catacomb/session/internal/player"
)

// A Group is what one hero's session knows of their group. A hero has a leader or followers, but never both.
type Group struct {
	player *player.Player
	conv   *conversation.Conversation
	lobby  *lobby.Lobby

	leader    string
	followers []string

	// lastZone is where the hero was at the last Regroup.
	lastZone wire.ZoneID
	// leftZone means that the hero has been out of lastZone since then, even if they have come back to it.
	leftZone bool
	// leaderMove is the leader's latest change of game, until Regroup has acted on it.
	leaderMove *wire.LeaderMoved
}

// New returns the group of a hero who neither leads nor follows.
func New(p *player.Player, l *lobby.Lobby) *Group {
	return &Group{player: p, conv: p.Conv, lobby: l}
}

// NoteMove is called after each update of the player's location.
func (g *Group) NoteMove() {
	if g.player.At.Zone == 0 {
		g.leftZone = true
	}
}

// Receive takes note of a message from the world, and reports whether the player should see it.
func (g *Group) Receive(m *wire.Message) (show bool) {
	switch e := m.Event.(type) {
	case wire.LeaderMoved:
		if e.Leader == g.leader {
			g.leaderMove = new(e)
		}
		return false
	case game.GroupList:
		if g.leader == "" && len(g.followers) == 0 {
			g.restore(e)
		}
	case social.Following:
		g.noteFollowing(e, m.View)
	}
	return true
}

// restore learns the group from the zone, which keeps it while a connection is lost.
func (g *Group) restore(list game.GroupList) {
	if leader := list.Members[0].Name; leader != g.player.Hero.Name {
		g.leader = leader
		return
	}
	for _, member := range list.Members[1:] {
		g.followers = append(g.followers, member.Name)
	}
}

func (g *Group) noteFollowing(e social.Following, view event.View) {
	g.removeFollower(e.Hero)
	switch {
	case view == event.Actor && e.Stops:
		g.leader = ""
	case view == event.Actor:
		g.leader = e.Leader
		g.followers = nil
	case !e.Stops:
		g.leader = ""
		excess := max(0, len(g.followers)+1-social.MaxGroup)
		g.followers = append(g.followers[excess:], e.Hero)
	}
}

func (g *Group) removeFollower(name string) {
	g.followers = slices.DeleteFunc(g.followers, func(follower string) bool { return follower == name })
}

// Regroup acts on any change of zone by the hero or their leader. No question may be open when it is called.
func (g *Group) Regroup() error {
	zone := g.player.At.Zone
	if zone == 0 {
		return nil
	}
	if zone != g.lastZone || g.leftZone {
		from := g.lastZone
		g.lastZone = zone
		g.leftZone = false
		if err := cmp.Or(g.callFollowers(from), g.findLeader()); err != nil {
			return err
		}
	}
	move := g.leaderMove
	if move == nil {
		return nil
	}
	g.leaderMove = nil
	return g.goAfterLeader(*move)
}

// callFollowers tells each follower that the hero has changed games. Nobody is called into a draft.
func (g *Group) callFollowers(from wire.ZoneID) error {
	if g.player.At.Spec.Policy().BuildersOnly {
		return nil
	}
	for _, name := range slices.Clone(g.followers) {
		if err := g.callFollower(name, from); err != nil {
			return err
		}
	}
	return nil
}

func (g *Group) callFollower(name string, from wire.ZoneID) error {
	p := g.player
	follower, isOnline, err := p.Locate(name)
	if err != nil {
		return err
	}
	if !isOnline && from != 0 {
		// The next hero to have that name may be a stranger.
		g.removeFollower(name)
		return nil
	}
	if isOnline && p.At.Owner && !p.At.Closed {
		if err := p.TryAct(game.Input{Kind: game.Invite, Friend: follower.ID}); err != nil {
			return err
		}
	}
	move := wire.LeaderMoved{Leader: p.Hero.Name, From: from, To: p.At.Zone, Game: p.At.Spec}
	_, err = p.AskWorld(wire.Query{Op: wire.Tell, Name: name, Message: wire.ForBystander(move)})
	return err
}

// HasAbsentLeader reports whether the hero follows someone whom their zone does not know about.
func (g *Group) HasAbsentLeader() bool { return g.leader != "" && !g.player.At.Follows }

// findLeader runs when a follower has changed zones. A follower who has chosen another game leaves the group,
// but the camp, a daily and an event do not count as such a choice.
func (g *Group) findLeader() error {
	if !g.HasAbsentLeader() {
		return nil
	}
	leader, isOnline, err := g.player.Locate(g.leader)
	if err != nil {
		return err
	}
	if isOnline && leader.Zone == g.player.At.Zone {
		return g.followInZone()
	}
	spec := g.player.At.Spec
	choseAnotherGame := !spec.Policy().Lobby && spec.Day == "" && spec.Event == 0
	if choseAnotherGame && g.leaderMove == nil {
		return g.LeaveAbsentLeader()
	}
	return nil
}

// LeaveAbsentLeader stops following. It tells the leader, who would otherwise keep inviting the hero to private games.
func (g *Group) LeaveAbsentLeader() error {
	news := social.Following{Hero: g.player.Hero.Name, Leader: g.leader, Stops: true}
	g.conv.Inform("server_unfollow", "who", news.Hero, "leader", news.Leader)
	g.leader = ""
	_, err := g.player.AskWorld(wire.Query{Op: wire.Tell, Name: news.Leader, Message: &wire.Message{Event: news, View: event.Target}})
	return err
}

func (g *Group) followInZone() error {
	if g.player.At.Follows {
		return nil
	}
	return g.player.TryAct(game.Input{Kind: game.Refollow, Text: g.leader})
}

// goAfterLeader takes along a follower who is free and has nothing at stake. Any other is told what to type, unless the leader has
// only gone to the camp.
func (g *Group) goAfterLeader(move wire.LeaderMoved) error {
	if move.To == g.player.At.Zone {
		return g.followInZone()
	}
	if move.Game.Policy().Lobby {
		return nil
	}
	// A daily or an event is played alone, and only the follower may decide to spend their try.
	line := lobby.RankedCommand(move.Game)
	if line == "" && g.canGoAlong(move) {
		g.conv.Inform("server_follow_to_game", "leader", move.Leader, "place", wire.PlaceName(g.conv.Words, move.Game))
		if err := g.lobby.Join(move.Leader); !errors.Is(err, player.ErrLater) {
			return cmp.Or(err, g.Regroup())
		}
	}
	line = cmp.Or(line, g.conv.Words.CommandWord("join")+" "+move.Leader)
	news := g.conv.Words.Text("server_leader_moved", "leader", move.Leader, "place", wire.PlaceName(g.conv.Words, move.Game), "line", line)
	g.conv.Report(event.Lines(news, event.Choices(line)...))
	return nil
}

func (g *Group) canGoAlong(move wire.LeaderMoved) bool {
	at := &g.player.At
	wasWithLeader := at.Zone == move.From || at.Spec.Policy().Lobby
	hasNothingToLose := at.Stakes() == nil && g.player.HeldRun.Kind == ""
	return wasWithLeader && hasNothingToLose && !at.Busy && !at.Fighting
}
