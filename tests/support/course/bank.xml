<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="multichoice">
    <name><text>Quarters</text></name>
    <questiontext format="html"><text>Add the fractions 1/4 and 2/4. What is the sum?</text></questiontext>
    <single>true</single>
    <answer fraction="100"><text>3/4</text></answer>
    <answer fraction="0"><text>3/8</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Halves and sixths</text></name>
    <questiontext format="html"><text>What is the sum when you add the fractions 1/2 and 1/6 over a common denominator?</text></questiontext>
    <single>true</single>
    <answer fraction="100"><text>4/6</text></answer>
    <answer fraction="0"><text>2/8</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Half of a third</text></name>
    <questiontext format="html"><text>Multiply the fractions 1/2 and 1/3. What is the product?</text></questiontext>
    <single>true</single>
    <answer fraction="100"><text>1/6</text></answer>
    <answer fraction="0"><text>2/5</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Fence</text></name>
    <questiontext format="html"><text>What is the perimeter of a square garden with sides of 5 metres?</text></questiontext>
    <single>true</single>
    <answer fraction="100"><text>20 metres</text></answer>
    <answer fraction="0"><text>25 metres</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Carpet</text></name>
    <questiontext format="html"><text>What is the area of a rectangle of width 2 metres and height 6 metres?</text></questiontext>
    <single>true</single>
    <answer fraction="100"><text>12 square metres</text></answer>
    <answer fraction="0"><text>16 square metres</text></answer>
  </question>
</quiz>
