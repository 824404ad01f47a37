package circle

import (
	"catacomb/internal/content/classic/diku"
)

func readQuest(s *diku.Scanner, record diku.Record) {
	quest := diku.Quest{Record: record}
	quest.Name = s.Phrase(s.String())
	quest.Summary = s.Phrase(s.String())
	quest.Joining = s.Prose(s.String())
	quest.Finishing = s.Prose(s.String())
	quest.Abandoning = s.Prose(s.String())

	words := s.Numbers(7, "the quest's type, master, flags, target, neighbours and object")
	quest.Goal = diku.Goal(diku.Number(words[0]))
	quest.Master = vnumOrNone(words[1])
	quest.Repeatable = diku.CircleFlags(words[2]).Has(0)
	quest.Target = vnumOrNone(words[3])
	quest.Previous = vnumOrNone(words[4])
	quest.Next = vnumOrNone(words[5])
	quest.Required = vnumOrNone(words[6])

	words = s.Numbers(7, "the quest's points, penalty, levels, time, recipient and quantity")
	quest.Points = diku.Number(words[0])
	quest.Penalty = diku.Number(words[1])
	quest.Levels = [2]int{diku.Number(words[2]), diku.Number(words[3])}
	quest.Ticks = diku.Number(words[4])
	quest.Recipient = vnumOrNone(words[5])
	quest.Quantity = diku.Number(words[6])

	words = s.Numbers(3, "the quest's gold, experience and prize")
	quest.Gold = diku.Number(words[0])
	quest.Experience = diku.Number(words[1])
	quest.Prize = vnumOrNone(words[2])
	for !s.AtRecordEnd() {
		s.TakeLine()
	}
	if !s.Failed() {
		s.Quests = append(s.Quests, quest)
	}
}

// vnumOrNone returns a vnum, or -1 for none. The server's editor writes none as either -1 or 65535.
func vnumOrNone(word string) int {
	if vnum := diku.Number(word); vnum >= 0 && vnum != 65535 {
		return vnum
	}
	return -1
}
