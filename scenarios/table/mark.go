package table

import (
	"fmt"
	"strings"
)

// mostAhead is how many chunks may be held while the decimal mark is in doubt.
const mostAhead = 64

// findMark reads ahead until numbers show the decimal mark: 1,5 and 1,234.5 do,
// while 1,234 does not. It returns the chunks that it took from src.
func findMark(src *source, form layout) (decimalMark, []chunk, error) {
	// Where commas separate cells, or nothing does, 1.234 is taken at face value.
	pointIsUsual := form.separator == ',' || len(form.names) == 1
	var ahead []chunk
	var doubt error
	lead, rows := 0, 0 // cells that need a point, less those that need a comma
	sawPoint := false
	for c := range src.chunks {
		ahead = append(ahead, c)
		if len(ahead) == mostAhead {
			break
		}
		commasInCells := c.has(',') && (c.separator != ',' || c.has('"'))
		if !commasInCells && !c.has('.') {
			continue
		}
		for row := range c.records {
			for _, cell := range row.cells {
				if !strings.ContainsAny(cell, ".,") {
					continue
				}
				withPoint, pointFits := point.parse(cell)
				withComma, commaFits := comma.parse(cell)
				switch {
				case pointFits && !commaFits:
					lead++
				case commaFits && !pointFits:
					lead--
				case !pointFits:
				default:
					sawPoint = sawPoint || pointIsUsual && strings.Contains(cell, ".")
					if doubt == nil {
						doubt = fmt.Errorf("line %d: %s could be %v or %v; say which with --decimal point or --decimal comma",
							row.line, quote(cell), withPoint, withComma)
					}
				}
			}
			rows++
			if rows >= sampleRows && lead != 0 {
				break
			}
		}
		if lead != 0 {
			break
		}
	}
	switch {
	case lead < 0 && (!sawPoint || len(form.names) == 1):
		return comma, ahead, nil
	case lead > 0 || lead == 0 && sawPoint:
		return point, ahead, nil
	}
	return point, ahead, doubt
}
