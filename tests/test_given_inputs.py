import pytest
from hypothesis import given
from hypothesis import strategies as st

from hegauge import Circuit, InputError, Workload, load_workload
from hegauge.workloads.given import read_inputs

CLEAN = {"x": [1, 2, 255], "y": [4, 0, 6]}


def read(folder, text, name="inputs.csv", spec="inner-product"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return read_inputs(folder / name, load_workload(spec))


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,4\n2,0\n255,6\n",
        "\ufeffX;Y\r\n1;4\r\n2;0\r\n255;6",
        "x,y\n1E+00,4\n2,0.00E+00\n2.55E+02,6\n",
        "y\tx\n4\t1\n0\t2\n6\t255\n",
        "My vectors, from Monday\n\nx, y\n1, 4\n\n,\n2, 0\n255, 6\n,\n",
        ',id,x,y,\n0,a,"1",4.0,\n1,b,2,0,\n2,c,+255,6,\n',
        "x,y\n0x1,0X04\n0x02,0x0\n0xFf,6\n",
        '{"x": ["0x01", 0x2, 0xff], "y": [0x4,0,"0X6"]}',
        'x,y,label\n1,4,5" pipe\n2,0,"a ""b"",\nand c"\n255,6,"d" \n',
        "name,x,y\nMax,1,4\nTotal Recall,2,0\n,255,6\n",
        '{"x": [1, 2, 255], "Y": ["4", 0, 6.0]}',
    ],
)
def test_a_file_as_users_save_it(tmp_path, text):
    workload, inputs = read(tmp_path, text)
    assert (workload.length, inputs) == (3, CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,4\n2,0\n", "header with the columns x, y"),
        ("x,y\n1,4\n2,5,6\n", "row 3 has more cells"),
        ("x,y\n1,4\n,5\n3,6\n", "row 3: column 'x' has a gap"),
        ("x;y\n1.000;4\n", "row 2, column 'x': '1.000' is not an integer"),
        ("x,y\n1.2E+02,4\n", "1.2E\\+02 may have been rounded"),
        ('x,y,label\n1,4,"5 inch\n2,5,b\n3,6,c\n', "row 2 has a quote that is not closed"),
        ('x,y,label\n1,4,a\n2,5,"b', "row 3 has a quote that is not closed"),
        ('x,y,label\n1,4,"5 inch\n2,5,b\n3,6,"c"\n', "row 2 has a quote"),
        ('x,y,label\n1,4,"a\n2,5,7"\n3,6,c\n', "row 2 has a quote that closes on a later"),
        ('label,x,y\n"a,1,4\nb",2,5\n', "row 2 has a quote that closes on a later"),
        ('x,y,"label\n1,4,a"\n2,5,b\n', "row 1 has a quote that closes on a later"),
        ('"x,y\n1,4\n', "row 1 has a quote that is not closed"),
        ("x,y,label\n1,4,\n1,000,4,\n", "row 3 has more cells"),
        ("1,4\nx,y\n2,5\n", "row 1 has values, and is above the header"),
        ("x,y\n0x,4\n", "'0x' is not an integer"),
        ("x,y\n0x2b7e,4\n", "11134 is outside"),
        ("x,y,X\n1,2,3\n", "same name"),
        ("x,y\n1,4\n2,\n", "'y' has 1 values, not 2"),
        ("x,y\n256,4\n", "256 is outside the declared range, 0 to 255"),
        ('{"x": [1]}', "no values for input 'y'"),
        ('{"x": [1], "yy": [1]}', "the nearest is 'y'"),
        ('{"x": [1], "x": [2], "y": [1]}', "'x' is given twice"),
        ('{"x": [1], "X": [2], "y": [1]}', "'x' is given twice"),
        ('{"x": [NaN], "y": [1]}', "'NaN' is not an integer"),
        ('{"x": ' + "[" * 30 + "]" * 30 + "}", "nested deeper than the limit"),
        ('{"x": [true], "y": [1.5]}', "True is not an integer"),
        ('{"x": [1,]}', "not valid JSON"),
        ('{"x": ' + "[" * 100_000, "not valid JSON"),
        ("x,y\n1,4\n".encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_names_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"inputs.csv: .*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "label", ["Total", "TOTALS:", "Sum", "Grand total", "Sub-total", "Mean", "Avg.", "Summe", "Σ"]
)
@pytest.mark.parametrize("rows", ["a,1,4\nb,2,5\n{},3,9\n", "a,1,4\nb,2,5\n{},,4.5\nc,7,7\n"])
def test_a_row_that_is_labelled_as_a_total_is_refused(tmp_path, label, rows):
    with pytest.raises(InputError, match=f"row 4 is labelled '{label}'"):
        read(tmp_path, "label,x,y\n" + rows.format(label))


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("label,x,y\na,1,2\nb,2,4\n,3,6\n", 4),
        ("id,x,y\n1,1,4\n2,3,6\n,2,5\n", 4),
        ("label,x,y\na,1,4\nb,2,5\n,3,9\nc,7,7\n", 4),
        ("label,x,y\na,1,4\nb,2,5\nEast total,3,9\nc,7,7\n", 4),
        ("label,x,y\nAll sites,3,9\na,1,4\nb,2,5\n", 2),
        ("label,x,y\na,1,5\nb,2,4\nMax,2,5\n", 4),
        ("label,x,y\na,10,40\nb,20,50\nc,5,1\nYhteensä,35,91\n", 5),
        ("x,y\n1,4\n2,5\n3,9\n", 4),
        ("x,y\n1,1\n0,1\n1,1\n\n2,3\n", 6),
    ],
)
def test_a_row_that_sums_up_the_others_is_refused(tmp_path, text, row):
    with pytest.raises(InputError, match=f"row {row} holds the sums"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n0,1\n1,0\n1,1\n",
        "x,y\n0,0\n0,0\n0,0\n",
        "x,y,label\n1,4,a\n2,5,b\n3,9,c\n",
        "x,y,label\n1,4,a\n2,5,b\n3,6,\n",
    ],
)
def test_data_that_only_resembles_a_total_is_kept(tmp_path, text):
    assert read(tmp_path, text)[0].length == 3


def test_inputs_that_differ_in_letter_case_have_a_column_each(tmp_path):
    class Cased(Workload):
        def trace(self):
            circuit = Circuit(7)
            circuit.output("y", circuit.input("a") * circuit.input("A"))
            return circuit

        def expected(self, inputs):
            raise NotImplementedError

    path = tmp_path / "inputs.csv"
    path.write_text("A,a\n1,2\n")
    assert read_inputs(path, Cased())[1] == {"a": [2], "A": [1]}
    path.write_text("a\n1\n")
    with pytest.raises(InputError, match="no column has the name, 'A'"):
        read_inputs(path, Cased())


@pytest.mark.parametrize(
    ("start", "unit", "count", "message"),
    [
        ("x,y\n", "?,?\n", 15_000_000, "4,194,304 rows"),
        ('{"x": [', "?,", 15_000_000, "4,194,304 values"),
        ("x,y\n", ",", 2**21, "line 2 is longer than the limit"),
    ],
)
def test_a_limit_is_checked_before_any_value(tmp_path, start, unit, count, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, start + unit * count)


def test_a_length_that_was_asked_for_must_match(tmp_path):
    with pytest.raises(InputError, match="has 1 values, not 4"):
        read(tmp_path, "x,y\n1,2\n", spec="inner-product:length=4")


@given(
    st.lists(
        st.sampled_from(
            ["x", "y", "x,y\n", '"x":', '"y":', "1", "-", "9" * 5000, *'{}[],;"\n\r\t\0. ']
        )
    )
)
def test_any_text_is_read_or_refused(tmp_path_factory, parts):
    try:
        workload, inputs = read(tmp_path_factory.getbasetemp(), "".join(parts))
    except InputError as error:
        assert "inputs.csv" in str(error)
    else:
        assert len(inputs["x"]) == len(inputs["y"]) == workload.length
