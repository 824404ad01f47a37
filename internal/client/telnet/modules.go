package telnet

import (
	"slices"
	"strings"
)

// Modules beyond these limits are ignored.
const (
	maxModules = 64
	// maxModuleName is counted in bytes.
	maxModuleName = 48
)

// moduleSet holds the GMCP modules a client supports. Names ignore case. The
// zero value covers everything, as a simple client never sends a list.
type moduleSet struct {
	names  []string
	listed bool
}

// covers reports whether name is within a supported module. Core is in every set.
func (m *moduleSet) covers(name string) bool {
	return !m.listed || within(name, "Core") ||
		slices.ContainsFunc(m.names, func(module string) bool { return within(name, module) })
}

// within reports whether name is module itself or lies beneath it.
func within(name, module string) bool {
	if len(name) > len(module) && name[len(module)] == '.' {
		name = name[:len(module)]
	}
	return strings.EqualFold(name, module)
}

func (m *moduleSet) set(names []string) {
	m.names = nil
	m.add(names)
}

func (m *moduleSet) add(names []string) {
	m.listed = true
	for _, name := range names {
		isValid := name != "" && len(name) <= maxModuleName
		if isValid && len(m.names) < maxModules && m.index(name) < 0 {
			// The name is cloned because it may be part of a long string, which it would keep in memory.
			m.names = append(m.names, strings.Clone(name))
		}
	}
}

func (m *moduleSet) remove(names []string) {
	for _, name := range names {
		if i := m.index(name); i >= 0 {
			m.names = slices.Delete(m.names, i, i+1)
		}
	}
}

func (m *moduleSet) index(name string) int {
	return slices.IndexFunc(m.names, func(module string) bool { return strings.EqualFold(name, module) })
}
