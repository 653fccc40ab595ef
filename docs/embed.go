// Package docs holds the pages of the manual that the binary shows.
package docs

import "embed"

// Rules has the page of each rule, as rules/NAME.md.
//
//go:embed rules/*.md
var Rules embed.FS
