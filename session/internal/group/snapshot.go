package group

// A Snapshot is what a suspended session knows of its hero's group.
type Snapshot struct {
	Leader    string   `json:"leader,omitempty"`
	Followers []string `json:"followers,omitempty"`
}

// Snapshot returns the group's state.
func (g *Group) Snapshot() Snapshot { return Snapshot{Leader: g.leader, Followers: g.followers} }

// Restore gives the group its earlier state, once the hero is back in their zone.
func (g *Group) Restore(s Snapshot) {
	g.leader = s.Leader
	g.followers = s.Followers
	g.leftZone = false
	// The camp is not saved, so its groups must be joined up again by Regroup.
	if !g.player.At.Spec.Policy().Lobby {
		g.lastZone = g.player.At.Zone
	}
}
