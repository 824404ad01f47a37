package realm

import "catacomb/internal/event"

func (e Place) Size() int     { return len(e.Name) + len(e.Description) }
func (e Folk) Size() int      { return event.SizeOfLines(e.Lines) }
func (e Things) Size() int    { return event.SizeOfLines(e.Lines) }
func (e Narration) Size() int { return len(e.Words) }
func (e Speech) Size() int    { return len(e.Who) + len(e.Words) }
