package chat

// A Snapshot is what a suspended session knows of its hero's talk.
type Snapshot struct {
	MutedName      string            `json:"muted_name,omitempty"`
	ReplyTo        string            `json:"reply_to,omitempty"`
	Unconfirmed    []unconfirmedTell `json:"unconfirmed,omitempty"`
	HasStoredTells bool              `json:"has_stored_tells,omitempty"`
	ListedMail     []int64           `json:"listed_mail,omitempty"`
}

// Snapshot returns the chat's state.
func (c *Chat) Snapshot() Snapshot {
	c.dropConfirmed()
	return Snapshot{
		MutedName: c.config.Limits.mutedName, ReplyTo: c.replyTo, Unconfirmed: c.unconfirmed,
		HasStoredTells: c.hasStoredTells, ListedMail: c.listedMail,
	}
}

// Restore gives the chat its earlier state.
func (c *Chat) Restore(s Snapshot) {
	c.config.Limits.mutedName = s.MutedName
	c.replyTo = s.ReplyTo
	c.unconfirmed = s.Unconfirmed
	c.hasStoredTells = s.HasStoredTells
	c.listedMail = s.ListedMail
}
