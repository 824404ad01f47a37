// Package version says which build of the server this is.
package version

import "runtime/debug"

// release is set by the linker when a release is built.
var release string

// String returns the release, or else what Go recorded of the source.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
