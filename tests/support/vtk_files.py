"""Reads frames back with VTK itself."""

from xml.etree import ElementTree

from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLPolyDataReader


def frames(pvd):
    entries = ElementTree.parse(pvd).findall("Collection/DataSet")
    listed = {float(entry.get("timestep")): pvd.parent / entry.get("file") for entry in entries}
    assert len(listed) == len(entries)
    return listed


def read(path):
    reader = vtkXMLImageDataReader() if path.suffix == ".vti" else vtkXMLPolyDataReader()
    problems = []
    for event in ("ErrorEvent", "WarningEvent"):
        reader.AddObserver(event, lambda *what: problems.append(what))
    reader.SetFileName(str(path))
    reader.Update()
    assert not problems
    return reader.GetOutput()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
