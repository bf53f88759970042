package workload

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Mistake is an error in a spec. Its fields let a caller find the line of the file that the spec came from.
type Mistake struct {
	// Workload is the name of the workload whose field is wrong. It is empty for a field that belongs to none.
	Workload string
	// Path leads to the field from the top of a manifest. It is nil if the spec as a whole is wrong.
	Path *field.Path
	// Cause says what is wrong, and Advice, if there is any, says what to do. Neither ends in a full stop.
	Cause, Advice string
}

func (m *Mistake) Error() string {
	var text strings.Builder
	if m.Path != nil {
		text.WriteString(m.Path.String() + ": ")
	}
	text.WriteString(m.Cause)
	if m.Advice != "" {
		text.WriteString(". " + m.Advice)
	}
	return text.String()
}

func (w Workload) mistake(at *field.Path, cause, advice string) error {
	return &Mistake{Workload: w.Name, Path: at, Cause: cause, Advice: advice}
}
