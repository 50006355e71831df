"""Departments: the regular columns that are made from rows of data."""
