package view

import "catacomb/internal/event"

func init() { event.Register[Lessons](event.Type{Name: "lessons", BuilderText: true}) }

// Lessons lists how well a hero knows each of their skills.
type Lessons struct {
	Heading string   `json:"heading"`
	Skills  []Lesson `json:"skills"`
}

// A Lesson is one skill in Lessons. It has Choices only beside a teacher.
type Lesson struct {
	Skill       string         `json:"skill"`
	Proficiency int            `json:"proficiency"`
	Line        string         `json:"line"`
	Choices     []event.Choice `json:"choices,omitempty"`
}

// Size estimates the bytes of the list.
func (e Lessons) Size() (size int) {
	for _, lesson := range e.Skills {
		size += event.LineSize + len(lesson.Line)
	}
	return size + len(e.Heading)
}

func (e Lessons) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Lessons) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.Heading)}
	for _, lesson := range e.Skills {
		blocks = append(blocks, event.Lines("  "+lesson.Line, lesson.Choices...))
	}
	return blocks
}
